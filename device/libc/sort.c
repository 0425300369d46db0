/* qsort and bsearch. The sort is a heapsort, which needs neither recursion nor a heap. */
#include <stdlib.h>

typedef int comparison(const void *, const void *);

static void swap(char *a, char *b, size_t size) {
  for (size_t i = 0; i < size; i++) {
    char held = a[i];
    a[i] = b[i];
    b[i] = held;
  }
}

static void sift_down(char *base, size_t parent, size_t count, size_t size, comparison *compare) {
  for (size_t child = 2 * parent + 1; child < count; parent = child, child = 2 * child + 1) {
    if (child + 1 < count && compare(base + child * size, base + (child + 1) * size) < 0)
      child++;
    if (compare(base + parent * size, base + child * size) >= 0)
      return;
    swap(base + parent * size, base + child * size, size);
  }
}

void qsort(void *base, size_t count, size_t size, comparison *compare) {
  for (size_t parent = count / 2; parent--;)
    sift_down(base, parent, count, size, compare);
  while (count-- > 1) {
    swap(base, (char *)base + count * size, size);
    sift_down(base, 0, count, size, compare);
  }
}

void *bsearch(const void *key, const void *base, size_t count, size_t size, comparison *compare) {
  for (size_t first = 0; first < count;) {
    size_t middle = first + (count - first) / 2;
    char *element = (char *)base + middle * size;
    int order = compare(key, element);
    if (order == 0)
      return element;
    if (order < 0)
      count = middle;
    else
      first = middle + 1;
  }
  return NULL;
}
