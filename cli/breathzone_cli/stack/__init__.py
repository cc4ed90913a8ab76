"""The local stack: private servers, and the supervision of every part on one machine."""
