"""The game Mostro!"""
