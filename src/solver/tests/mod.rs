//! The solver, against slow and simple references.

mod daily;
mod dealing;
mod hints;
mod odds;
mod reference;
