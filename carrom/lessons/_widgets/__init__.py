"""The diagrams and labs."""
