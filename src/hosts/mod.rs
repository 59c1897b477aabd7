//! Each host's hook payloads and replies, as pure codecs.
