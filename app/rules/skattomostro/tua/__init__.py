"""The game Tua!"""
