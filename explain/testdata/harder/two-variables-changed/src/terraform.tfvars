team   = "payments"
region = "west"
