git config --global user.name Tester
git config --global user.email tester@example.com
echo SECRET > outside.txt
mkdir -p project/{src/deep,odd,conf,bare}
cd project
printf 'one\ntwo\nthree\n' | tee a.txt b.txt src/a.ts src/b.ts 'src/deep/c d.ts' > /dev/null
echo '{"name":"x","env":{}}' > package.json
echo SECRET | tee .env conf/.env conf/server.key > /dev/null
printf '.env\nodd\nconf\nbare\n' > .gitignore
touch odd/{a,--output=x,-delete} bare/HEAD
ln -s ../../outside.txt odd/link
ln -s ../.. odd/up
ln -s ../.env odd/plain
git init -q -b main
git add .
git commit -qm first
echo four >> a.txt
