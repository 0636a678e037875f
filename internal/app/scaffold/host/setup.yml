      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-go@v6
        with:
          go-version: "[[.Go]]"
          cache: false # a course has no go.sum to key it on