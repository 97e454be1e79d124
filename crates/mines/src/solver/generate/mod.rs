//! Deals boards, including those that need no guess and the daily ones.

pub mod daily;
pub mod dealer;
pub mod draft;
mod hard_steps;
mod repair;
pub mod sieve;
