//! Experiments on how the solver guesses. See docs/solver.md.

fn main() -> anyhow::Result<()> {
    flipmine::internal::guess_lab()
}
