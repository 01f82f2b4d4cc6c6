/* Solves Devine for two players on a deck of few values, however many copies it has of each.
 *
 * A set of cards is a count of each value. Every position that play can reach from the one asked
 * about gets a node, and is kept for later questions. As in solver.c, passes are left out, and the
 * nodes are swept in layers of as many cards in play, from the fewest up.
 */
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define VALUES 4
#define MOST_NODES (1 << 26) /* About 5 GB. */
#define TOLERANCE 1e-6
#define MOVE_LIMIT 1000

typedef int8_t Cards[VALUES];

typedef struct {
    Cards pile, covered, mine, theirs;
    int8_t top, lead;
} Position;

typedef struct {
    Position at;
    int right[VALUES], wrong[VALUES], bank; /* The other player's nodes. */
    float value;                            /* The mover's share of the win. */
} Node;

/* The first three nodes stand for every position in which the winner is settled. */
enum { LOST, DRAWN, WON, FIRST_OPEN };

static Node *nodes;
static int *table; /* The nodes' numbers, by the hash of their positions. It is at most half full. */
static int used = FIRST_OPEN, room;

static int count(const Cards cards) {
    int sum = 0;
    for (int value = 0; value < VALUES; value++) sum += cards[value];
    return sum;
}

static int in_play(const Position *at) {
    return count(at->pile) + count(at->covered) + count(at->mine) + count(at->theirs);
}

static int *slot(const Position *at) {
    uint64_t hash = 0;
    for (size_t i = 0; i < sizeof *at; i++) hash = (hash + ((uint8_t *)at)[i]) * 0x9E3779B97F4A7C15;
    for (size_t place = hash >> 32;; place++) {
        int *found = &table[place & (2 * room - 1)];
        if (!*found || !memcmp(&nodes[*found].at, at, sizeof *at)) return found;
    }
}

static void grow(void) {
    if (room == MOST_NODES) {
        fputs("This deck has too many positions to solve.\n", stderr);
        exit(1);
    }
    room = room ? 2 * room : 1024;
    free(table);
    table = calloc(2 * (size_t)room, sizeof *table);
    nodes = realloc(nodes, room * sizeof *nodes);
    if (!table || !nodes) abort();
    for (int i = LOST; i <= WON; i++) nodes[i].value = i / 2.0f;
    for (int i = FIRST_OPEN; i < used; i++) *slot(&nodes[i].at) = i;
}

/* A new node's value is the result of stopping now, which is what the move limit gives. */
static int node_of(Position at) {
    int if_stopped = at.lead > 0 ? WON : at.lead ? LOST : DRAWN;
    if (used >= room) grow();
    if (!count(at.pile) || abs(at.lead) > in_play(&at)) return if_stopped;
    int *number = slot(&at);
    if (!*number) nodes[*number = used++] = (Node){.at = at, .value = nodes[if_stopped].value};
    return *number;
}

static Node linked(Node node) {
    Position at = node.at, bank = at;
    for (int card = 0; card < VALUES; card++) {
        if (!at.pile[card]) continue;
        Position right = {.top = card, .lead = -at.lead}, wrong = right;
        for (int v = 0; v < VALUES; v++) {
            int on_table = at.covered[v] + (v == at.top), left = at.pile[v] - (v == card);
            right.pile[v] = left;
            right.theirs[v] = at.mine[v] + on_table;
            wrong.pile[v] = left + at.mine[v];
            wrong.covered[v] = on_table;
            right.mine[v] = wrong.mine[v] = at.theirs[v];
        }
        if (card != at.top) node.right[card] = node_of(right);
        node.wrong[card] = node_of(wrong);
    }
    if (count(at.mine)) {
        bank.lead = -at.lead - count(at.mine);
        memcpy(bank.mine, at.theirs, sizeof(Cards));
        memset(bank.theirs, 0, sizeof(Cards));
        node.bank = node_of(bank);
    }
    return node;
}

static void weigh(const Node *node, float *share) {
    const Position *at = &node->at;
    float higher = 0, lower = 0;
    for (int card = 0; card < VALUES; card++) {
        float right = nodes[node->right[card]].value, wrong = nodes[node->wrong[card]].value;
        higher += at->pile[card] * (card > at->top ? right : wrong);
        lower += at->pile[card] * (card < at->top ? right : wrong);
    }
    share[0] = 1 - higher / count(at->pile);
    share[1] = 1 - lower / count(at->pile);
    share[2] = count(at->mine) ? 1 - nodes[node->bank].value : 0;
}

static int layer(int number) { return in_play(&nodes[number].at); }

/* Within a layer, small piles come first, since a draw leads to them. */
static int sweep_order(const void *first, const void *second) {
    int a = *(const int *)first, b = *(const int *)second;
    if (layer(a) != layer(b)) return layer(a) - layer(b);
    return count(nodes[a].at.pile) - count(nodes[b].at.pile);
}

static float sweep(const int *numbers, int size) {
    float change = 0, share[3];
    for (int i = 0; i < size; i++) {
        Node *node = &nodes[numbers[i]];
        weigh(node, share);
        float best = fmaxf(fmaxf(share[0], share[1]), share[2]);
        change = fmaxf(change, fabsf(best - node->value));
        node->value = best;
    }
    return change;
}

static void solve_from(int first) {
    for (int i = first; i < used; i++) {
        Node node = linked(nodes[i]); /* This may move the nodes. */
        nodes[i] = node;
    }
    int size = used - first, *order = malloc(size * sizeof *order);
    if (!order) abort();
    for (int i = 0; i < size; i++) order[i] = first + i;
    qsort(order, size, sizeof *order, sweep_order);
    for (int start = 0, end = 0; start < size; start = end) {
        while (end < size && layer(order[end]) == layer(order[start])) end++;
        for (int i = 0; i < MOVE_LIMIT && sweep(order + start, end - start) > TOLERANCE; i++) {}
    }
    free(order);
}

/* The mover's share of the win after calling higher, calling lower and, with a card, banking.
 * The winner must not be settled yet. */
void shares(const Position *at, float *share) {
    int first_new = used, number = node_of(*at);
    if (used > first_new) solve_from(first_new);
    weigh(&nodes[number], share);
}
