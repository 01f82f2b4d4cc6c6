from tablee_protocol.games.devine import Bank, Guess


def choose(knowledge, legal, rng):
    view, pile = knowledge.view, knowledge.pile
    if view.phase == "steal":
        return max(legal, key=lambda steal: view.seats[steal.seat].score)
    higher = sum(card > view.table_top for card in pile)
    lower = sum(card < view.table_top for card in pile)
    if Bank() in legal and (max(higher, lower) < 0.8 * len(pile) or len(pile) < 3):
        return Bank()
    return Guess(call="higher" if higher >= lower else "lower")
