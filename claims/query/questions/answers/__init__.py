"""One way to answer in each file. `questions.kinds` says which question gets which."""
