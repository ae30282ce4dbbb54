"""Binds a whole form: each field gets a given value, a span of the goal, or nothing.

The form reads the sentence. Words that match a label are cues, words that match an option are choices, words that
the page already is are its subject, and what is left over is a value. So only the user's own text is ever typed.
"""
