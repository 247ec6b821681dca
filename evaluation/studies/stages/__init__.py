"""The study of a whole resolver: what each group of features and each rule adds, and costs."""
