"""The tasks that resemble real pages, chosen from the package's descriptions before any was run. Do not revise it.

A task is in if it is a chore that people do on real sites, with a control that real sites have, whether or not jevelin
can do it. Out are puzzles, games, arithmetic, word play, drawing, and telling shapes or colours apart. So are variants
that only make a listed task easier or split it for training, which would count one page many times.
"""

REALISTIC = frozenset(
    """
    book-flight buy-ticket choose-date choose-list click-button click-button-sequence click-checkboxes
    click-checkboxes-large click-collapsible click-collapsible-2 click-dialog click-dialog-2 click-link click-menu
    click-menu-2 click-option click-scroll-list click-tab click-tab-2 click-tab-2-hard click-test click-test-2
    copy-paste copy-paste-2 daily-calendar drag-items email-inbox email-inbox-forward-nl email-inbox-forward-nl-turk
    email-inbox-nl-turk enter-date enter-password enter-text enter-text-dynamic enter-time focus-text focus-text-2
    form-sequence form-sequence-2 form-sequence-3 login-user login-user-popup multi-layouts multi-orderings
    navigate-tree order-food phone-book read-table read-table-2 scroll-text-2 search-engine sign-agreement
    social-media social-media-all social-media-some text-editor unicode-test use-autocomplete use-slider use-slider-2
    use-spinner
    """.split()
)
