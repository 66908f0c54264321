"""PNGs of cards and charts. Every function is pure and safe to call from any thread."""

from bot.ui.pictures.chart import draw_chart
from bot.ui.pictures.hands import ShownHand, draw_hand, draw_showdown

__all__ = ["ShownHand", "draw_chart", "draw_hand", "draw_showdown"]
