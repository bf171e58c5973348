//! Publishing from the editor, and playing and submitting in the game.
