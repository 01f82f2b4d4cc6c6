/* Solves Devine for two players and no variant. solver.py builds it and calls it.
 *
 * Only the ranks of the cards that are not banked matter, with the mover's lead in points. A set
 * of cards is a mask of ranks. Banking can't be undone, so positions fall into layers, each of
 * which needs only layers with fewer cards. Inside a layer, misses bring positions back, and the
 * values are swept until they stop changing.
 *
 * A pass never beats the better guess, since the other player can pass back and force that guess.
 * Without passes, the player who has just moved holds no card, or else no card is covered.
 */
#include <math.h>
#include <stdint.h>
#include <stdlib.h>

#define MOST_CARDS 17
#define TOLERANCE 1e-5
#define count __builtin_popcount
#define lowest __builtin_ctz

typedef uint32_t Cards;

/* Where the cards are that are neither in the pile, nor on top of the table, nor the mover's. */
enum Rest { THEIRS, COVERED };

typedef struct {
    int size, lead;
    Cards ties; /* The ranks whose card equals the one below. */
    Cards above[MOST_CARDS], below[MOST_CARDS];
    float *values[2]; /* The mover's share of the win, by Rest, in rows. */
} Layer;

static Layer *layers[2 << MOST_CARDS][2 * MOST_CARDS + 1];
static size_t *row_starts[MOST_CARDS + 1];
static uint8_t squeezed[256][256];

static Layer *solved(int size, Cards ties, int lead);

/* The ranks that `cards` have among `kept`. */
static Cards squeeze(Cards cards, Cards kept) {
    Cards result = 0;
    for (int done = 0; cards; done += count(kept & 255), cards >>= 8, kept >>= 8)
        result |= (Cards)squeezed[kept & 255][cards & 255] << done;
    return result;
}

static Cards all(const Layer *layer) { return (1u << layer->size) - 1; }

/* A value for each card of `drawn_from` being on top of the table, and the others in the pile. */
static float *row(const Layer *layer, enum Rest rest, Cards drawn_from, Cards mine) {
    size_t number = squeeze(mine, ~drawn_from);
    return layer->values[rest] + row_starts[layer->size][drawn_from] + number * count(drawn_from);
}

/* The mover's share after calling higher, and lower. `next` is the layer with the opposite lead. */
static void guess(const Layer *next, Cards pile, int top, Cards mine, Cards theirs, float *share) {
    const float *right = row(next, THEIRS, pile, theirs);
    const float *wrong = row(next, COVERED, pile | mine, theirs);
    float higher = 0, lower = 0;
    for (Cards left = pile; left; left &= left - 1, right++) {
        Cards card = left & -left;
        float missed = wrong[count((pile | mine) & (card - 1))];
        higher += card & next->above[top] ? *right : missed;
        lower += card & next->below[top] ? *right : missed;
    }
    share[0] = 1 - higher / count(pile);
    share[1] = 1 - lower / count(pile);
}

/* The other player's row, once the mover has banked. */
static const float *banked(const Layer *layer, Cards drawn_from, Cards mine, Cards theirs) {
    Cards kept = all(layer) & ~mine, ties = 0;
    for (Cards left = layer->ties & kept; left; left &= left - 1)
        if (kept & ~layer->below[lowest(left)] & ((left & -left) - 1)) ties |= left & -left;
    Layer *next = solved(count(kept), squeeze(ties, kept), -layer->lead - count(mine));
    return row(next, COVERED, squeeze(drawn_from, kept), squeeze(theirs, kept));
}

/* Updates one row, and gives its largest change. */
static float update(Layer *layer, const Layer *next, enum Rest rest, Cards drawn_from, Cards mine) {
    Cards theirs = rest == THEIRS ? all(layer) & ~drawn_from & ~mine : 0;
    const float *bank = mine ? banked(layer, drawn_from, mine, theirs) : NULL;
    float *value = row(layer, rest, drawn_from, mine), change = 0, share[2];
    for (Cards left = drawn_from; left; left &= left - 1, value++) {
        guess(next, drawn_from ^ (left & -left), lowest(left), mine, theirs, share);
        float best = fmaxf(fmaxf(share[0], share[1]), bank ? 1 - *bank++ : 0);
        change = fmaxf(change, fabsf(best - *value));
        *value = best;
    }
    return change;
}

/* Small piles come first, since a draw leads to them. With an empty one, play has ended. */
static float sweep(Layer *layer, const Layer *next, int is_last) {
    float change = 0;
    for (Cards drawn_from = 1; drawn_from <= all(layer); drawn_from++) {
        if (count(drawn_from) == 1) continue;
        Cards others = all(layer) & ~drawn_from, mine = 0;
        do {
            change = fmaxf(change, update(layer, next, THEIRS, drawn_from, mine));
            /* Only a pass leads to the others, so no value in the layer depends on them. */
            if (is_last || !mine || count(others & ~mine) <= 1)
                change = fmaxf(change, update(layer, next, COVERED, drawn_from, mine));
        } while ((mine = (mine - others) & others));
    }
    return change;
}

static void *allocate(size_t bytes) {
    void *memory = malloc(bytes);
    if (!memory) abort();
    return memory;
}

static size_t values_in(int size) {
    if (!row_starts[size]) {
        size_t *starts = row_starts[size] = allocate(((1u << size) + 1) * sizeof(size_t));
        starts[0] = 0;
        for (Cards cards = 0; cards < 1u << size; cards++)
            starts[cards + 1] = starts[cards] + ((size_t)count(cards) << (size - count(cards)));
    }
    return row_starts[size][1u << size];
}

static Layer **slot(int size, Cards ties, int lead) {
    return &layers[1u << size | ties][lead + MOST_CARDS];
}

/* Values start as the result of stopping now: that is what an empty pile or the move limit gives. */
static Layer *started(int size, Cards ties, int lead) {
    Layer **place = slot(size, ties, lead);
    if (*place) return *place;
    Layer *layer = *place = allocate(sizeof(Layer));
    *layer = (Layer){.size = size, .lead = lead, .ties = ties};
    for (int rank = 1; rank < size; rank++)
        layer->below[rank] = ties >> rank & 1 ? layer->below[rank - 1] : (1u << rank) - 1;
    for (int rank = 0; rank < size; rank++)
        for (int other = 0; other < size; other++)
            layer->above[rank] |= (layer->below[other] >> rank & 1) << other;
    size_t values = values_in(size);
    for (int rest = THEIRS; rest <= COVERED; rest++) {
        layer->values[rest] = allocate(values * sizeof(float));
        for (size_t i = 0; i < values; i++) layer->values[rest][i] = lead ? lead > 0 : 0.5f;
    }
    return layer;
}

/* Turns alternate, so a layer is solved together with that of the opposite lead. */
static Layer *solved(int size, Cards ties, int lead) {
    if (*slot(size, ties, lead)) return *slot(size, ties, lead);
    Layer *layer = started(size, ties, lead), *next = started(size, ties, -lead);
    for (int is_last = 0;;) {
        float change = sweep(layer, next, is_last);
        if (lead) change = fmaxf(change, sweep(next, layer, is_last));
        if (is_last) return layer;
        is_last = change < TOLERANCE;
    }
}

__attribute__((constructor)) static void fill_squeezed(void) {
    for (Cards kept = 0; kept < 256; kept++)
        for (Cards cards = 0; cards < 256; cards++)
            for (Cards left = cards & kept; left; left &= left - 1)
                squeezed[kept][cards] |= 1u << count(kept & ((left & -left) - 1));
}

/* The mover's share of the win after calling higher, calling lower and, with a card, banking. */
void shares(int size, Cards ties, int lead, Cards pile, int top, Cards mine, Cards theirs,
            float *share) {
    Layer *layer = solved(size, ties, lead);
    guess(solved(size, ties, -lead), pile, top, mine, theirs, share);
    Cards under_top = pile & ((1u << top) - 1);
    share[2] = mine ? 1 - banked(layer, pile | 1u << top, mine, theirs)[count(under_top)] : 0;
}
