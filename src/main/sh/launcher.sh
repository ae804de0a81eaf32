#!/bin/sh
# tap-snapchat-ads: this script, then a jar. It finds Java and runs the file that it heads.
# shellcheck disable=SC3067 # test -O is not in POSIX, but is in every sh.

fail() {
  printf 'ERROR %s Install Java 17 or newer, or point JAVA_HOME at it.\n' "$1" >&2
  exit 1
}

if [ -n "$JAVA_HOME" ]; then
  java=$JAVA_HOME/bin/java
  [ -x "$java" ] || fail "JAVA_HOME is $JAVA_HOME, which holds no bin/java."
else
  java=$(command -v java) || fail 'Java was not found on the PATH.'
fi

# Unlike -version, -fullversion answers without starting a JVM.
build=$("$java" -fullversion 2>&1 </dev/null) || fail "$java does not run: $build"
version=${build##*version \"}
version=${version%%\"*}
case ${version%%[!0-9]*} in
  [0-9] | 1[0-6]) fail "$java is Java $version, which is too old." ;;
esac

# In the C locale, which cron uses, Java garbles arguments and paths that are not ASCII.
case $(locale charmap 2>/dev/null) in
  ANSI_X3.4-1968 | US-ASCII) export LC_ALL=C.UTF-8 ;;
esac

# Left alone, the JVM prints its own messages to stdout, which belongs to the target.
flags='-Xlog:disable -Xlog:all=warning,cds*=off:stderr -XX:+DisplayVMOutputToStderr'

# Java can only tell whether stdin and stdout are both terminals.
if [ -t 1 ]; then flags="$flags -Dsnapchatads.stdout.terminal=true"; fi
if [ -t 2 ]; then
  size=$(stty size <&2 2>/dev/null)
  flags="$flags -Dsnapchatads.stderr.terminal=true -Dsnapchatads.stderr.columns=${size#* }"
else
  flags="$flags -Dsnapchatads.stderr.terminal=false"
fi

# What follows only saves time, and gives way to the user's own choices.
flags="$flags -XX:-UsePerfData"
chosen="$JAVA_OPTS $JAVA_TOOL_OPTIONS $JDK_JAVA_OPTIONS $_JAVA_OPTIONS"
case $chosen in
  *Use*GC*) ;;
  *) flags="$flags -XX:+UseSerialGC" ;;
esac
# On a small machine the optimizing compiler takes more processor time than it wins back.
case $chosen in
  *Tiered*) ;;
  *) flags="$flags -XX:TieredStopAtLevel=1" ;;
esac

# Records the classes that a few commands load, in a form that later runs map instead of parse.
make_archive() {
  umask 077
  mkdir -p "$cache" && [ -O "$cache" ] || return
  # The lock means that an archive is being made. After an hour it means that this failed.
  find "$cache" -name '*.tmp' -prune -mmin +60 -exec rm -rf {} +
  (set -C && : >"$stem.lock.tmp") || return
  set -- nice -n 19 env -i LC_ALL=C.UTF-8 PATH="$PATH" HOME="$HOME" "$java" \
    -XX:+UseSerialGC -XX:TieredStopAtLevel=1 -XX:-UsePerfData
  "$@" -XX:DumpLoadedClassList="$stem.1.tmp" -jar "$self" --demo --limit 100 &&
    "$@" -XX:DumpLoadedClassList="$stem.2.tmp" -jar "$self" --help &&
    "$@" -XX:DumpLoadedClassList="$stem.3.tmp" -jar "$self" --discover &&
    "$@" -XX:DumpLoadedClassList="$stem.4.tmp" -jar "$self" report --demo --by creative &&
    "$@" -XX:DumpLoadedClassList="$stem.5.tmp" -jar "$self" \
      load --demo --limit 100 --format parquet --into "$stem.rows.tmp" &&
    sed 's/ id: .*//' "$stem".[1-5].tmp | awk '!seen[$0]++' >"$stem.list.tmp" &&
    "$@" -Xshare:dump -XX:SharedClassListFile="$stem.list.tmp" \
      -XX:SharedArchiveFile="$stem.tmp" -cp "$self" &&
    sync "$stem.tmp" && sum=$(cksum <"$stem.tmp") &&
    mv -f "$stem.tmp" "$stem-${sum%% *}.jsa" && rm -f "$stem.lock.tmp"
  rm -rf "$stem".[1-5].tmp "$stem.rows.tmp" "$stem.list.tmp" "$stem.tmp"
  # shellcheck disable=SC2012 # The names are numbers.
  ls -t "$cache"/*.jsa | tail -n +5 | while read -r old; do rm -f "$old"; done
}

cache=${XDG_CACHE_HOME:-$HOME/.cache}/tap-snapchat-ads
use_archive=
case $chosen in
  *Xshare* | *Archive* | *AOT*) ;;
  *)
    if [ -O "${XDG_CACHE_HOME:-$HOME}" ]; then
      # Java takes an archive only while the path that it was made from leads to this file.
      case $0 in */*) folder=${0%/*}/ ;; *) folder=. ;; esac
      self=$(CDPATH='' cd -P -- "$folder" 2>/dev/null && pwd)/${0##*/}
      file=$(LC_ALL=C TZ=UTC0 ls -Llni -- "$self" 2>/dev/null)
      key=$(printf '%s' "$java $build $file" | cksum 2>/dev/null)
      stem=$cache/${key%% *}
      # A damaged archive crashes Java, whose own check is slower: so the name holds a checksum.
      for archive in "$stem"-*.jsa; do
        [ -f "$archive" ] && [ -O "$cache" ] || continue
        sum=$(cksum 2>/dev/null <"$archive")
        if [ "$archive" = "$stem-${sum%% *}.jsa" ]; then
          use_archive=-XX:SharedArchiveFile=$archive
        else
          rm -f "$archive" 2>/dev/null
        fi
      done
      if [ -z "$use_archive" ]; then
        # Detached from every descriptor, so that no pipe or lock of the caller waits for it.
        (
          exec </dev/null >/dev/null 2>&1 3>&- 4>&- 5>&- 6>&- 7>&- 8>&- 9>&-
          make_archive &
        )
      fi
    fi
    ;;
esac

set -f
# shellcheck disable=SC2086 # Both hold several words.
exec "$java" $flags ${use_archive:+"$use_archive"} $JAVA_OPTS -jar "$0" "$@"
