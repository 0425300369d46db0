function __devk_choices
    set -l words (commandline -opc)
    set -l typed (commandline -ct)
    devk complete $words[2..] "$typed" 2>/dev/null
end
complete -c devk -a '(__devk_choices)'
