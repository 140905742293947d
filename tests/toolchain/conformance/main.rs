//! Checks each library function with hard values beside ordinary ones.
