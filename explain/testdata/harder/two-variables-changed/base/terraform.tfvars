team   = "core"
region = "west"
