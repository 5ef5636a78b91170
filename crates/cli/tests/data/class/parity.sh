#!/bin/sh
# A wrong answer: it takes 2 for the only factor that two jugs can share.
read -r a b target
if [ $((target > a && target > b || a % 2 + b % 2 == 0 && target % 2 == 1)) = 1 ]; then echo no; else echo yes; fi
