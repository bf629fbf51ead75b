# Shared by the scripts, which run from the top of the checkout.

fail() {
    echo "$1" >&2
    exit 1
}

# The first Python that is new enough. A Mac's own python3 is often older than one beside it.
find_python() {
    for candidate in ${PYTHON:-python3 python3.14 python3.13 python3.12 python3.11 python}; do
        if "$candidate" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
            echo "$candidate"
            return
        fi
    done
    fail "Tavolata needs Python 3.11 or later: see https://www.python.org/downloads/"
}

# Brings .venv up to date and puts it on PATH. With "dev", it also gets the tools for testing.
use_environment() {
    python=$(find_python)
    "$python" scripts/lib/install.py "$@"
    PATH="$PWD/.venv/bin:$PATH"
}
