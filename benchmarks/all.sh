#!/usr/bin/env bash
# Every figure of docs/results.md and docs/papers.md, in a few hours: all.sh CORPORA [XRENNER_PYTHON]
set -euxo pipefail
here=$(dirname "$0") gum=$1/gum codi=$1/codi-crac out=$(mktemp -d)

python "$here/parser_accuracy.py" "$gum/test"
for setting in own-trees gold-trees raw-text gold-mentions; do
    antecede evaluate "$gum/test" --setting $setting
done
antecede evaluate "$gum/test" --parser spacy:en_core_web_sm
antecede evaluate "$gum/dev" "$gum/test" --task expletive
for task in expletive discourse-new; do antecede evaluate "$gum/test" --task $task; done
antecede study errors "$gum/test" -o "$out"
python "$here/rewriting.py" "$gum/test"
python "$here/integration.py" "$gum/test"
python "$here/detectors.py" "$1"
python "$here/rules.py" "$gum/dev" "$gum/train"
antecede evaluate "$1/ontogum/test" --style ontonotes --match exact
antecede evaluate "$1/gap/gap-validation.tsv" --task gap
antecede evaluate "$1"/winobias/*.dev --task winobias
antecede evaluate "$1/novels" --task speakers
antecede evaluate "$gum/test" --task pronoun
for rules in nearest hobbs lappin-leass centering mitkov sieve; do
    antecede evaluate "$gum/test" --task pronoun --rules $rules
done
for setting in gold-mentions raw-text; do
    antecede evaluate "$1/gumbridge/test" --task bridging --setting $setting
done

split=(antecede evaluate "$gum" --task split --folds 5)
plurals=$out/plurals.conllu
antecede corpus plurals "$1/text" -o "$plurals"
for options in "" "--plan none" "--auxiliary $codi" "--auxiliary $plurals"; do
    time "${split[@]}" --seeds 3 --setting gold-anaphors $options
done
time "${split[@]}" --setting gold-anaphors --scorer neural
python "$here/splits.py" "$gum"
python "$here/splits.py" "$gum" "$plurals"
for preset in fine-tuned fine-tuned-large; do
    python "$here/splits.py" "$gum" "$plurals" --preset $preset
done

python "$here/speed.py" "$gum/test" "${@:2}"
python "$here/scale.py" "$gum/train"
python "$here/conversation.py" "$gum/test"
time antecede train "$gum/train" -o "$out/model"
time for kind in importance ablation; do
    antecede study $kind "$gum/train" --task discourse-new -o "$out"
done

antecede reproduce "$gum" --test "$codi" --auxiliary "$codi"
antecede reproduce "$codi"
