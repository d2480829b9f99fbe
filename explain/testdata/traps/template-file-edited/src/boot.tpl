start ${env} quickly
