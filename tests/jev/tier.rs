//! The tier.
