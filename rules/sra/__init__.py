"""Shadowrun Alternatif, a fan rewrite of Shadowrun 5 by Archaos."""
