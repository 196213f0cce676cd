/* A subject in C, over the protocol of docs/gate-protocol.md:
 *
 *   cc -o auc examples/gate/c/auc.c && npx noisecheck gate --exec ./auc
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_ROWS = 110000 };

/* The code under test. */
static double auc(const double *labels, const double *scores, int rows) {
  double credit = 0, pairs = 0;
  for (int i = 0; i < rows; i++) {
    for (int j = 0; j < rows; j++) {
      if (labels[i] != 1 || labels[j] != 0) continue;
      credit += scores[i] > scores[j] ? 1 : scores[i] == scores[j] ? 0.5 : 0;
      pairs++;
    }
  }
  return credit / pairs;
}

/* Reads the numbers that follow `opening`, and returns how many there are. */
static int read_list(char *line, const char *opening, double *values) {
  char *at = strstr(line, opening) + strlen(opening);
  int count = 0;
  do values[count++] = strtod(at, &at);
  while (count < MOST_ROWS && *at++ == ',');
  return count;
}

int main(void) {
  char *line = NULL;
  size_t capacity = 0;
  static double labels[MOST_ROWS], scores[MOST_ROWS];
  puts("{\"protocol\":1,\"subjects\":[{\"name\":\"auc\",\"kind\":\"auc\"}]}");
  fflush(stdout);
  while (getline(&line, &capacity, stdin) > 0) {
    long id;
    if (sscanf(line, "{\"id\":%ld", &id) != 1) return 1;
    int rows = read_list(line, "\"labels\":[", labels);
    read_list(line, "\"scores\":[", scores);
    printf("{\"id\":%ld,\"result\":%.17g}\n", id, auc(labels, scores, rows));
    fflush(stdout);
  }
  return 0;
}
