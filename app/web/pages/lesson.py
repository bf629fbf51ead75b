"""A game's lesson, on the real table."""

from fastapi import APIRouter

router = APIRouter()
