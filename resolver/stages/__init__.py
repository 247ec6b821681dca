"""The stages that `pipeline` runs. Each gives a frozen result, and changes none of its inputs."""
