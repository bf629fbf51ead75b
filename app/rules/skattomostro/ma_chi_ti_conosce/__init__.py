"""... ma chi ti conosce !?: two pairs bet on how well the partners know each other."""
