"""From links between candidates to the chains that users get."""
