def choose(knowledge, legal, rng):
    view = knowledge.view
    if view.phase == "king":
        return legal[-1]

    def distance(play):
        level = abs(view.level + sum(play.cards) + sum(play.bonus)) % 38
        return abs(min(level, 38 - level) - 9)

    return (min if knowledge.seat == view.minority else max)(legal, key=distance)
