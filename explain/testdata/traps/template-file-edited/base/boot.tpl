start ${env} slowly
