# A repository with branches, merges, tags and a remote, all packed.
git init -q -b main .
day=0
save() {
  day=$((day + 1))
  git add -A
  GIT_AUTHOR_DATE="2023-01-$((day + 10))T12:00:00+0530" GIT_COMMITTER_DATE="2023-02-$((day + 10))T12:00:00-0800" git commit -q "$@"
}
mkdir -p src/deep docs
seq 40 > numbers
printf 'int one(void) {\n  return 1;\n}\n\nint two(void) {\n  int a;\n  int b;\n  int c;\n  int d;\n  return 2;\n}\n' > src/main.c
printf 'Hello\nhello world\nbye\n' > README
seq 100 160 > src/deep/long
printf 'a\0b' > image.bin
echo spaced > 'docs/two words'
echo accent > docs/café
printf '*.log\nbuild/\n!keep.log\n' > .gitignore
ln -s README link
save -m First -m 'A body,
	with a tab.'
git tag -a v1 -m 'Version one'
sed -i 's/^5$/five/' numbers; save -m 'Spell five' --author 'Other <other@example.com>'
git checkout -q -b topic
git mv src/deep/long src/longer; echo 161 >> src/longer; save -m 'Move long'
sed -i 's/^20$/topic/' numbers; save -m 'Change twenty on topic'
git checkout -q main
sed -i 's/^20$/main/' numbers; chmod +x src/main.c; save -m 'Change twenty on main'
git merge -q topic > /dev/null
sed -i '/^[<=>]/d' numbers; save -m 'Merge topic'
git checkout -q -b side v1
echo side > side.txt; echo more >> README; save -m 'Add side'
git checkout -q main
echo last >> src/longer; save -m 'Last'
git tag light HEAD~1
git remote add origin /nowhere
git update-ref refs/remotes/origin/main HEAD~1
git update-ref refs/remotes/origin/feature side
git symbolic-ref refs/remotes/origin/HEAD refs/remotes/origin/main
git branch -q -u origin/main
git gc -q
