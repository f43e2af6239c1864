/* The yardstick for the simulator: classic War under the default rules only, in plain scalar C.

   It deals and picks up with the engine's generator, so it plays the very games that the simulator does, and
   the benchmark checks that their totals agree. Usage: war FIRST_SEED GAMES */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#define GAMMA 0x9E3779B97F4A7C15ULL
enum { DECK = 52, HALF = 26, DOWN = 3, DEAL_STREAM = 1, PICKUP_STREAM = 2 };

typedef struct { long long battles, wars, first_wins; } Totals;

static inline uint64_t mix(uint64_t word) {
  word = (word ^ word >> 30) * 0xBF58476D1CE4E5B9ULL;
  word = (word ^ word >> 27) * 0x94D049BB133111EBULL;
  return word ^ word >> 31;
}

static inline uint64_t stream_start(uint64_t seed, uint64_t stream) {
  return mix(mix(seed + GAMMA) + (stream << 32));
}

/* One step of an inside-out shuffle: the card joins `place` others, at a random place among them. */
static inline void shuffle_in(uint8_t *cards, uint64_t place, uint8_t card, uint64_t *state) {
  uint64_t other = (mix(*state += GAMMA) >> 32) * (place + 1) >> 32;
  cards[place] = cards[other];
  cards[other] = card;
}

/* Each pile is a strip that the game moves along, so no index wraps. Both share one head, and the cards
   slide back to the start on the rare occasion that a game reaches the end. */
enum { STRIP = 1024, SLACK = 3 * DECK };

static inline void play(uint64_t seed, Totals *totals) {
  static uint8_t strips[2 * STRIP];
  uint8_t *head = strips;
  uint64_t state = stream_start(seed, DEAL_STREAM), coins = 1;
  head[0] = 0;
  for (int card = 1; card < DECK; card++) shuffle_in(head, card, card / 4, &state);
  memcpy(head + STRIP, head + HALF, HALF);

  state = stream_start(seed, PICKUP_STREAM);
  long size = HALF, battles = 0;
  while (size > 0 && size < DECK) {
    long first = head[0], second = head[STRIP];
    battles++;
    if (__builtin_expect(first != second, 1)) {
      if (__builtin_expect(coins == 1, 0)) coins = mix(state += GAMMA) | 1ULL << 63;
      long change = (first ^ second) & -(long)(coins & 1);
      coins >>= 1;
      uint8_t *first_tail = head + size, *second_tail = head + STRIP + DECK - size;
      first_tail[0] = second_tail[0] = first ^ change;
      first_tail[1] = second_tail[1] = second ^ change;
      size += 2 * (first > second) - 1;
      head++;
    } else {
      totals->wars++;
      long laid = DOWN + 2, fewer = size < HALF ? size : DECK - size;
      while (laid <= fewer && head[laid - 1] == head[STRIP + laid - 1]) laid++;
      if (laid > fewer) {
        size = size > HALF ? DECK : 0;
        break;
      }
      long first_won = head[laid - 1] > head[STRIP + laid - 1];
      uint8_t *pot = head + (first_won ? size : STRIP + DECK - size);
      pot[0] = head[0];
      for (long card = 1; card < 2 * laid; card++)
        shuffle_in(pot, card, head[card < laid ? card : STRIP + card - laid], &state);
      size += (2 * first_won - 1) * laid;
      head += laid;
    }
    if (__builtin_expect(head > strips + STRIP - SLACK, 0)) {
      memcpy(strips, head, DECK);
      memcpy(strips + STRIP, head + STRIP, DECK);
      head = strips;
    }
  }
  totals->battles += battles;
  totals->first_wins += size == DECK;
}

int main(int count, char **arguments) {
  if (count != 3) return fputs("Usage: war FIRST_SEED GAMES\n", stderr), 2;
  uint64_t first_seed = strtoull(arguments[1], NULL, 10), games = strtoull(arguments[2], NULL, 10);
  Totals totals = {0, 0, 0};
  clock_t began = clock();
  for (uint64_t game = 0; game < games; game++) play(first_seed + game, &totals);
  double seconds = (double)(clock() - began) / CLOCKS_PER_SEC;
  printf("{\"seconds\": %f, \"battles\": %lld, \"wars\": %lld, \"first_wins\": %lld}\n", seconds,
         totals.battles, totals.wars, totals.first_wins);
  return 0;
}
