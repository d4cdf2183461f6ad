# The default thresholds of the diagnosis rules. docs/rules.md explains each.
# Override any of them under the same keys in msim.yaml, or in a file given to --rules.
version: 1
rules:
  all:
    share: 5%
  serial-stages:
    overlap: 10%
  output-buffer-held:
    waits: 1
  barrier-stall:
    pipeline_cycles: 32
  scalar-handshake:
    round_trips: 4
  debug-print: {}
  startup-overhead:
    share: 30%
  small-transfers:
    bytes: 16384
  gm-round-trip: {}
  cube-vector-wait:
    turns: 3
  core-imbalance:
    imbalance: 10%
    severe: 30%
  vf-dispatch:
    calls: 8
    short_cycles: 100
    inner_coverage: 50%
  simt-hotspot:
    share: 20%
  scalar-bound:
    share: 30%
  transfer-bound:
    share: 50%
    gaps: 20%
    near_peak: 80%
  vector-bound:
    share: 50%
    moderate: 65%
    near_limit: 80%
  cube-bound:
    share: 50%

# Peak rates by SoC. None is shipped, because no published figure could be tied to a SoC name. For example:
#   Ascend910B1: {gm_gb_per_s: 1000, vector_gops: 10000}
peaks: {}
