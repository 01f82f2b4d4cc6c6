import { t } from "../../i18n/language.js";
import { redraw } from "../../platform/redraw.js";
import { h } from "../../ui/dom.js";
import { field } from "../../ui/widgets.js";

const FOR_GOOD = "ever";

/** A number, which its form gives as `count`, and a unit. */
export class DurationField {
  #count;
  #unit;
  #units;

  /** @param {{count: number, unit: string}} usual @param {boolean} mayBeForGood */
  constructor({ count, unit }, mayBeForGood) {
    this.#count = count;
    this.#unit = unit;
    this.#units = ["m", "h", "d", ...(mayBeForGood ? [FOR_GOOD] : [])];
  }

  /** As a command takes it. @param {string} count */
  text(count) {
    return this.#unit === FOR_GOOD ? null : count + this.#unit;
  }

  /** @param {string} label */
  draw(label) {
    const disabled = this.#unit === FOR_GOOD;
    /** @param {{target: HTMLSelectElement}} event */
    const onchange = ({ target }) => {
      this.#unit = target.value;
      redraw();
    };
    const number = { type: "number", min: 1, max: 99999, required: true, disabled };
    return h(
      ".inline",
      field({ label }, "count", { ...number, value: this.#count }),
      h(
        "select",
        { value: this.#unit, onchange, "aria-label": t("console.unit") },
        this.#units.map((value) => h("option", { value }, t(`console.units.${value}`))),
      ),
    );
  }
}
