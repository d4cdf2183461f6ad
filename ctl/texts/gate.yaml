# How much worse than its target branch a change may be.
gate:
  span: 2%
  bubble: 2%                      # of the baseline's span
