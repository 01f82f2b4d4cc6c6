// What `boot.js` gives the rest of the page.

interface Window {
  /** Reload the page as soon as that can help. Until then, or if it has not, `tell` hears why. */
  recover(tell: (cause: "unreachable" | "broken") => void, until?: AbortSignal): void;
  /** The page has drawn its first screen, or can't. */
  started(error?: unknown): void;
}
