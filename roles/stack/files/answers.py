"""Small problems and their answers, worked out in plain Python. The numbers are exact in any float format."""

from harness import expect

MYPY = False
if MYPY:
    from typing import Any, List, Sequence

SIZE, SIDE, CHANNELS, FILTERS = 32, 8, 2, 4


def pattern(count, step):
    # type: (int, int) -> List[float]
    return [float((index * step + index // 7) % 9 - 4) for index in range(count)]


LEFT, RIGHT = pattern(SIZE * SIZE, 5), pattern(SIZE * SIZE, 2)
IMAGE, IMAGE_SHAPE = pattern(CHANNELS * SIDE * SIDE, 4), (1, CHANNELS, SIDE, SIDE)
KERNEL, KERNEL_SHAPE = pattern(FILTERS * CHANNELS * 9, 7), (FILTERS, CHANNELS, 3, 3)


def expect_product(found):
    # type: (Sequence[float]) -> str
    span = range(SIZE)
    answer = [sum(LEFT[row * SIZE + k] * RIGHT[k * SIZE + column] for k in span) for row in span for column in span]
    return expect_values(found, answer)


def expect_convolution(found):
    # type: (Sequence[float]) -> str
    window = [(channel, y, x) for channel in range(CHANNELS) for y in range(3) for x in range(3)]
    answer = [
        sum(
            IMAGE[(channel * SIDE + top + y) * SIDE + left + x] * KERNEL[((out * CHANNELS + channel) * 3 + y) * 3 + x]
            for channel, y, x in window
        )
        for out in range(FILTERS)
        for top in range(SIDE - 2)
        for left in range(SIDE - 2)
    ]
    return expect_values(found, answer)


def expect_values(found, answer):
    # type: (Sequence[float], Sequence[float]) -> str
    expect(len(found) == len(answer), "{} values came back, not {}".format(len(found), len(answer)))
    # Winograd and FFT convolutions round; any real fault is off by a whole number. NaN fails the comparison.
    wrong = [(got, right) for got, right in zip(found, answer) if not abs(got - right) < 0.25]
    expect(
        not wrong,
        "{} of {} values are wrong, such as {} for {}".format(len(wrong), len(answer), *(wrong or [(0, 0)])[0]),
    )
    return "{} values match".format(len(answer))


def training_set(side):
    # type: (int) -> Any
    """Return noisy images, brighter in the top or in the bottom half, and which of the two."""
    import numpy

    images = numpy.random.RandomState(0).normal(size=(32, 1, side, side)).astype("float32")
    labels = numpy.arange(32) % 2  # type: Any
    images[labels == 0, :, : side // 2] += 1
    images[labels == 1, :, side // 2 :] += 1
    return images, labels


def expect_learning(losses):
    # type: (Sequence[float]) -> str
    course = "loss {:.3f} to {:.3f} in {} steps".format(losses[0], losses[-1], len(losses))
    expect(losses[-1] < losses[0] / 2, "the loss did not halve: " + course)
    return course
