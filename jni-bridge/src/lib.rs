//! The JNI doors between the Maven plugin and the core.
