# What differs between systems, for the scripts beside this file. On Windows they run in Git Bash.
# shellcheck shell=bash disable=SC2034

os=$(node -p process.platform)
cpu=$(node -p process.arch)
if [ "$os" = win32 ]; then
    exe=.exe python=python scripts=Scripts
else
    exe='' python=python3 scripts=bin
fi
