import pygame

from companion.display.draw.pools import Sprites


def made(*sizes):
    """The sizes that had to be drawn, when a picture of each was asked for in turn."""
    pool, drawn = Sprites(1).pictures, []
    for size in sizes:
        picture = pool.kept(size, lambda size=size: drawn.append(size) or pygame.Surface(size))
        assert picture.get_size() == size
    return drawn


def test_a_full_pool_forgets_the_picture_that_was_used_longest_ago():
    a, b, c = (500, 400), (400, 500), (450, 450)
    assert made(a, b, a, c, a, b) == [a, b, c, b]


def test_a_picture_too_large_to_keep_is_drawn_and_pushes_nothing_out():
    small, huge = (10, 10), (1000, 1000)
    assert made(small, huge, huge, small) == [small, huge, huge]
