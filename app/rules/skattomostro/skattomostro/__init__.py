"""The game sKattoMostro!"""
