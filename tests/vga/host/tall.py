"""A tall mode of 384x768 in 16 colours, made through the ports."""

# The CRT controller's value and index, with the timing of 1024x768 at 60 Hz. The first unlocks the rest.
WORDS = (0x0911, 0x3C00, 0x2F01, 0x3002, 0x8003, 0x3204, 0x1905, 0x2406, 0xF507)
WORDS += (0x6009, 0x0310, 0xFF12, 0x1813, 0xFF15, 0x2516)


def set_tall_mode(card):
    card.set_mode(0x12)
    for word in WORDS:
        card.outw(0x3D4, word)
