/// <reference types="chrome" />

/** Set by the build, which leaves the other browser's code out. */
declare const FIREFOX: boolean;
