"""Reports, and what an operator does about them: bans, mutes, names, words and notices."""
