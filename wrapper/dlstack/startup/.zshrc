dlstack_activate="${VIRTUAL_ENV:-$DLSTACK_PREFIX}/dlstack/activate"
ZDOTDIR=$DLSTACK_ZDOTDIR
unset DLSTACK_ZDOTDIR
[ -f "$ZDOTDIR/.zshenv" ] && . "$ZDOTDIR/.zshenv"
[ -f "$ZDOTDIR/.zshrc" ] && . "$ZDOTDIR/.zshrc"
. "$dlstack_activate"
unset dlstack_activate
PS1="($DLSTACK_STACK) $PS1"
