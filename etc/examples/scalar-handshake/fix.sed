# Broadcast the sums in UB
s/^#define SUMS_STAY_IN_UB 0$/#define SUMS_STAY_IN_UB 1/
