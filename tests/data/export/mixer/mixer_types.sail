enum mixer_op = {MIXER_LOW, MIXER_HIGH}
