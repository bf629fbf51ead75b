"""What the operator switches and looks up."""
