# A starter from Grainline. This file is yours: it is never written again.
name: "bikes"
profile: "bikes"
flags:
  send_anonymous_usage_stats: false
