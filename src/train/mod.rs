//! Builds a pack from a recipe.
