/* OpenCL 2's work-group functions, through one cell of local memory for each work-item. The last
 * barrier frees the cells for the next call. See builtins.h. */

#define WITH_CELLS(x, prepare, result)                                                             \
  ({                                                                                               \
    local T *cells = (local T *)CALL(local void *, __devk_cl_group_cells, (void));                 \
    uint self = LANE_get_local_linear_id();                                                        \
    uint size = PLACE(block_size, 0) * PLACE(block_size, 1) * PLACE(block_size, 2);                \
    cells[self] = x;                                                                               \
    __syncthreads();                                                                               \
    prepare;                                                                                       \
    T value = result;                                                                              \
    __syncthreads();                                                                               \
    value;                                                                                         \
  })

/* Leaves an inclusive scan in the cells. The loop always runs, since each barrier that may be
 * skipped doubles the time that PoCL takes to build a kernel. */
#define SCANNED(combine, x, result)                                                                \
  WITH_CELLS(                                                                                      \
      x, uint step = 1; do {                                                                       \
        x = self >= step ? combine(cells[self - step], x) : x;                                     \
        __syncthreads();                                                                           \
        cells[self] = x;                                                                           \
        __syncthreads();                                                                           \
      } while ((step *= 2) < size),                                                                \
                        result)

#define ADD(x, y) (T)(IS_REAL(T) ? x + y : FROM_BITS(T, BITS(x) + BITS(y)))
#define HIGHEST (IS_REAL(T) ? (T)__builtin_inff() : (T)MOST(T))
#define LOWEST (IS_REAL(T) ? (T) - __builtin_inff() : (T)LEAST(T))
#define LANE_work_group_reduce_add(x) SCANNED(ADD, x, cells[size - 1])
#define LANE_work_group_reduce_min(x) SCANNED(MIN, x, cells[size - 1])
#define LANE_work_group_reduce_max(x) SCANNED(MAX, x, cells[size - 1])
#define LANE_work_group_scan_inclusive_add(x) SCANNED(ADD, x, x)
#define LANE_work_group_scan_inclusive_min(x) SCANNED(MIN, x, x)
#define LANE_work_group_scan_inclusive_max(x) SCANNED(MAX, x, x)
#define LANE_work_group_scan_exclusive_add(x) SCANNED(ADD, x, self ? cells[self - 1] : 0)
#define LANE_work_group_scan_exclusive_min(x) SCANNED(MIN, x, self ? cells[self - 1] : HIGHEST)
#define LANE_work_group_scan_exclusive_max(x) SCANNED(MAX, x, self ? cells[self - 1] : LOWEST)
#define LANE_work_group_all(x) (x = x != 0, LANE_work_group_reduce_min(x))
#define LANE_work_group_any(x) (x = x != 0, LANE_work_group_reduce_max(x))

#define FLAT_ID(x, y, z, ...) ((z * PLACE(block_size, 1) + y) * PLACE(block_size, 0) + x)
#define LANE_work_group_broadcast(x, ...) WITH_CELLS(x, , cells[FLAT_ID(__VA_ARGS__, 0, 0)])
